<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own that uses Forager's Java API. InstallationIT builds and runs it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>paid-orders</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.beam</groupId>
      <artifactId>beam-runners-direct-java</artifactId>
      <version>2.70.0</version>
    </dependency>
    <dependency>
      <groupId>dev.forager</groupId>
      <artifactId>forager</artifactId>
      <version>0.1.0-SNAPSHOT</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <proc>none</proc>
        </configuration>
      </plugin>
      <!-- mvn -q compile exec:exec -Dinput=FOLDER -Dwarehouse=FOLDER -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>--add-opens=java.base/java.net=ALL-UNNAMED</argument>
            <argument>-Djdk.net.url.delayParsing=true</argument>
            <argument>--enable-native-access=ALL-UNNAMED</argument>
            <argument>--sun-misc-unsafe-memory-access=allow</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>example.PaidOrders</argument>
            <argument>${input}</argument>
            <argument>${warehouse}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
