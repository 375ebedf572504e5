<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.hiveingestion</groupId>
    <artifactId>hive-ingestion</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>compatibility</artifactId>
  <description>Tests against other metastores, stores and readers. Their names keep them out of the build: run them with compatibility/run.</description>

  <dependencies>
    <dependency>
      <groupId>io.hiveingestion</groupId>
      <artifactId>faults</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration><skipIfEmpty>true</skipIfEmpty></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- A Kerberos login is the whole JVM's. -->
          <reuseForks>false</reuseForks>
          <argLine>@${project.basedir}/../job-runtime/src/main/jib/jvm.options -Xmx1g -Duser.timezone=UTC -XX:TieredStopAtLevel=1 -Dorg.slf4j.simpleLogger.logFile=${project.build.directory}/test.log</argLine>
          <systemPropertyVariables>
            <faults.command>${project.basedir}/../bin/hive-ingest</faults.command>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>checks</id>
      <activation>
        <property><name>!quick</name></property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <configuration>
              <java>
                <includes>
                  <include>src/**/*.java</include>
                  <include>readers/*.java</include>
                </includes>
              </java>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
