<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>tarball</id>
  <!-- Nearly all of it is jars, which are compressed already. -->
  <formats><format>tar</format></formats>
  <baseDirectory>hive-ingest-${project.version}</baseDirectory>

  <files>
    <file>
      <source>${project.basedir}/../bin/hive-ingest</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/cli.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>${project.basedir}/../job-runtime/src/main/jib/jvm.options</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>${project.basedir}/../examples/functions/target/functions.jar</source>
      <outputDirectory>examples/functions</outputDirectory>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>docs/</include>
        <include>deploy/*.yaml</include>
        <include>deploy/*.json</include>
        <include>deploy/*/*/</include>
        <include>examples/*.yaml</include>
        <include>examples/stack/</include>
        <include>examples/functions/src/</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../sandbox/src/main/resources/io/hiveingestion/sandbox</directory>
      <outputDirectory>examples/data</outputDirectory>
    </fileSet>
    <!-- The demo's servers have a class path of their own, which the sandbox finds beside its jar. -->
    <fileSet>
      <directory>${project.basedir}/../sandbox/target/lib</directory>
      <outputDirectory>sandbox/lib</outputDirectory>
      <!-- It starts no HDFS. -->
      <excludes><exclude>hadoop-client-minicluster-*</exclude></excludes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>sandbox</outputDirectory>
      <includes><include>io.hiveingestion:sandbox</include></includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes><exclude>io.hiveingestion:sandbox</exclude></excludes>
    </dependencySet>
  </dependencySets>
</assembly>
