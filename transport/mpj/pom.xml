<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ballast</groupId>
    <artifactId>ballast-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>ballast-transport-mpj</artifactId>
  <description>Ranks on MPJ Express</description>

  <dependencies>
    <dependency>
      <groupId>dev.ballast</groupId>
      <artifactId>ballast-transport-core</artifactId>
    </dependency>
    <!-- No Maven repository serves it. The parent finds it through MPJ_HOME or Debian's package. -->
    <dependency>
      <groupId>mpj</groupId>
      <artifactId>mpj</artifactId>
      <version>0.44</version>
      <scope>system</scope>
      <systemPath>${mpj.jar}</systemPath>
    </dependency>
  </dependencies>
</project>
