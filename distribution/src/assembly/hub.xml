<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>hub</id>
  <formats>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>${project.basedir}/../manifest.json</source>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/src/assets</directory>
      <outputDirectory>assets</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../config</directory>
      <outputDirectory>etc</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>doc</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>NOTICE</include>
        <include>CONTRIBUTING.md</include>
        <include>docs/**</include>
        <!-- What the manual links to, in the same places as in the repository. -->
        <include>config/**</include>
        <include>docker/Dockerfile</include>
        <include>sandbox/src/test/java/com/example/**/*Connector.java</include>
      </includes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <scope>runtime</scope>
      <excludes>
        <!-- Libraries bring it along, but the worker's copy must be the only one. -->
        <exclude>org.slf4j:slf4j-api</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
