<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.qrc4j</groupId>
    <artifactId>qrc4j</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>qrc-report</artifactId>
  <description>Reports, and whole runs into a result folder</description>

  <dependencies>
    <dependency>
      <groupId>org.qrc4j</groupId>
      <artifactId>qrc-io</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.qrc4j</groupId>
      <artifactId>qrc-paper</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lets-plot</groupId>
      <artifactId>lets-plot-common</artifactId>
      <version>4.1.0</version>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lets-plot</groupId>
      <artifactId>platf-awt-jvm</artifactId>
      <version>4.1.0</version>
    </dependency>
    <dependency>
      <groupId>io.github.microutils</groupId>
      <artifactId>kotlin-logging-jvm</artifactId>
      <version>3.0.5</version>
    </dependency>
    <!-- Kotlin and SLF4J are pinned, since the logging library would bring older ones than the plots need. -->
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-stdlib</artifactId>
      <version>2.5.0</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>2.0.20</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
    </dependency>
    <dependency>
      <groupId>org.apache.xmlgraphics</groupId>
      <artifactId>batik-bridge</artifactId>
      <version>1.20</version>
    </dependency>
    <dependency>
      <groupId>de.rototor.pdfbox</groupId>
      <artifactId>graphics2d</artifactId>
      <version>3.0.5</version>
    </dependency>
  </dependencies>
</project>
