<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- The parent of ballast-parent, not its child, so that importing it pins no other library. -->
  <groupId>dev.ballast</groupId>
  <artifactId>ballast-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <description>Matching versions of Ballast's libraries</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.ballast</groupId>
        <artifactId>ballast-transport-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ballast</groupId>
        <artifactId>ballast-transport-mpj</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ballast</groupId>
        <artifactId>ballast-transport-mpi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ballast</groupId>
        <artifactId>ballast-timers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ballast</groupId>
        <artifactId>ballast-plan</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ballast</groupId>
        <artifactId>ballast-loadbalance</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ballast</groupId>
        <artifactId>ballast-ordering</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ballast</groupId>
        <artifactId>ballast-mesh</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ballast</groupId>
        <artifactId>ballast-hdf5</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ballast</groupId>
        <artifactId>ballast-compression</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <!-- The plugins that `mvn install` and `mvn spotless:apply` run on this project too. -->
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
