<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.hiveingestion</groupId>
    <artifactId>hive-ingestion</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>operator</artifactId>
  <description>Turns each HiveIngestion into pods, and what they report into its status.</description>

  <properties>
    <image.skip>false</image.skip>
    <prometheus.version>1.10.0</prometheus.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.hiveingestion</groupId>
      <artifactId>crds</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-client-api</artifactId>
      <exclusions>
        <!-- API groups that neither the operator nor its SDK calls. -->
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-discovery</artifactId></exclusion>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-events</artifactId></exclusion>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-flowcontrol</artifactId></exclusion>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-gatewayapi</artifactId></exclusion>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-metrics</artifactId></exclusion>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-resource</artifactId></exclusion>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-model-storageclass</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.javaoperatorsdk</groupId>
      <artifactId>operator-framework-core</artifactId>
      <version>5.5.0</version>
      <exclusions>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-httpclient-vertx</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-httpclient-jdk</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-core</artifactId>
      <version>${prometheus.version}</version>
      <exclusions>
        <!-- The operator has no traces to link to. -->
        <exclusion><groupId>io.prometheus</groupId><artifactId>prometheus-metrics-tracer-otel</artifactId></exclusion>
        <exclusion><groupId>io.prometheus</groupId><artifactId>prometheus-metrics-tracer-otel-agent</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-exporter-httpserver</artifactId>
      <version>${prometheus.version}</version>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-instrumentation-jvm</artifactId>
      <version>${prometheus.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-server-mock</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>io.fabric8</groupId><artifactId>kubernetes-httpclient-vertx</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>no-flink-or-hadoop</id>
            <phase>validate</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.google.cloud.tools</groupId>
        <artifactId>jib-maven-plugin</artifactId>
        <configuration>
          <container>
            <mainClass>io.hiveingestion.operator.Main</mainClass>
            <jvmFlags>
              <jvmFlag>-XX:MaxRAMPercentage=45</jvmFlag>
              <jvmFlag>-XX:+UseSerialGC</jvmFlag>
              <jvmFlag>-XX:TieredStopAtLevel=1</jvmFlag>
              <!-- With one core it would have a single thread, which any slow step holds up. -->
              <jvmFlag>-Djava.util.concurrent.ForkJoinPool.common.parallelism=2</jvmFlag>
              <jvmFlag>-XX:+ExitOnOutOfMemoryError</jvmFlag>
            </jvmFlags>
          </container>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
