<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ballast</groupId>
    <artifactId>ballast-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>ballast-examples</artifactId>
  <description>Short programs that check their own answers</description>

  <properties>
    <ballast.internal>true</ballast.internal>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ballast</groupId>
      <artifactId>ballast-mesh</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ballast</groupId>
      <artifactId>ballast-loadbalance</artifactId>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>meshes</directory>
        <targetPath>dev/ballast/examples</targetPath>
        <includes>
          <include>channel.msh.gz</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
