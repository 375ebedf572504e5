<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.hiveingestion</groupId>
    <artifactId>hive-ingestion</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cli</artifactId>
  <description>The command behind bin/hive-ingest.</description>

  <properties>
    <test.jvm.options>"@${project.basedir}/../job-runtime/src/main/jib/jvm.options" -Xmx1g -XX:TieredStopAtLevel=1 "-Dhiveingestion.home=${project.basedir}/.."</test.jvm.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.hiveingestion</groupId>
      <artifactId>job-runtime</artifactId>
      <exclusions>
        <!-- Only pods elect a leader and serve metrics. -->
        <exclusion><groupId>org.apache.flink</groupId><artifactId>flink-kubernetes</artifactId></exclusion>
        <exclusion><groupId>org.apache.flink</groupId><artifactId>flink-metrics-prometheus</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.hiveingestion</groupId>
      <artifactId>sandbox</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal</artifactId>
      <version>4.7.1</version>
      <exclusions><exclusion><groupId>org.jline</groupId><artifactId>jline-native</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <!-- Issues the certificates of SecureKafkaIT. -->
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
      <version>1.87</version>
      <scope>test</scope>
    </dependency>
    <!-- For the Flink SQL job that MovingInIT takes over from. -->
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-json</artifactId>
      <version>${flink.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>cli</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive><manifest><addDefaultImplementationEntries>true</addDefaultImplementationEntries></manifest></archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>build-classpath</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
              <regenerateFile>true</regenerateFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration><argLine>${test.jvm.options}</argLine></configuration>
      </plugin>
      <!-- These tests run bin/hive-ingest, which needs the jars. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>${test.jvm.options}</argLine>
          <environmentVariables><LC_ALL>C.UTF-8</LC_ALL></environmentVariables>
        </configuration>
        <executions>
          <execution>
            <goals><goal>integration-test</goal><goal>verify</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- bin/hive-ingest turns this off when it builds. -->
    <profile>
      <id>tarball</id>
      <activation><activeByDefault>true</activeByDefault></activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals><goal>single</goal></goals>
                <configuration>
                  <descriptors><descriptor>src/assembly/tarball.xml</descriptor></descriptors>
                  <finalName>hive-ingest</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                  <!-- The JVM knows a changed jar by its time, so a fixed one could keep an old class-data archive in use. -->
                  <outputTimestamp>-</outputTimestamp>
                  <overrideUid>0</overrideUid>
                  <overrideGid>0</overrideGid>
                  <overrideUserName>root</overrideUserName>
                  <overrideGroupName>root</overrideGroupName>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
