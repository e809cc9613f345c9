# The launcher of a Flex Template. `run build` puts the jar and the script beside this file.
FROM gcr.io/dataflow-templates-base/java17-template-launcher-base

COPY forager-dataflow.jar job.hql /template/

ENV FLEX_TEMPLATE_JAVA_MAIN_CLASS=dev.forager.cli.Main
ENV FLEX_TEMPLATE_JAVA_CLASSPATH=/template/forager-dataflow.jar
# The launcher starts the class and not the jar, so the manifest's Add-Opens does not count.
ENV JDK_JAVA_OPTIONS="--add-opens=java.base/java.net=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED"
