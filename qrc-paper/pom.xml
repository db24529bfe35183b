<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.qrc4j</groupId>
    <artifactId>qrc4j</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>qrc-paper</artifactId>
  <description>The studies of Baumann et al. (arXiv:2608.14181), written on the public library</description>

  <dependencies>
    <dependency>
      <groupId>org.qrc4j</groupId>
      <artifactId>qrc-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
