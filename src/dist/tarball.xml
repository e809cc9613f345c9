<?xml version="1.0" encoding="UTF-8"?>
<!-- The folder that folder.xml made, as a tarball. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>tarball</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/forager</directory>
      <outputDirectory/>
      <excludes>
        <exclude>lib/*.jsa</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
