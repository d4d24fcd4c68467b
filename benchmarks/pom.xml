<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ballast</groupId>
    <artifactId>ballast-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>ballast-benchmarks</artifactId>
  <description>Ballast's side of the benchmarks that benchmarks/run drives</description>

  <properties>
    <ballast.internal>true</ballast.internal>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ballast</groupId>
      <artifactId>ballast-cli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>${mpj.sources.excluded}</exclude>
          </excludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
