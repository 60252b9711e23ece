<?xml version="1.0" encoding="UTF-8"?>
<!-- Only fetches the jars that CMakeLists.txt compiles and runs the tests with. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.reprise</groupId>
  <artifactId>java-tests</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
    </dependency>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>robolectric</artifactId>
      <version>4.18.1</version>
      <exclusions>
        <!-- Not on Maven Central; see androidx/. -->
        <exclusion><groupId>androidx.test</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>androidx.test.espresso</groupId><artifactId>*</artifactId></exclusion>
        <!-- Android's own graphics for Linux, whose NDK symbols the simulator's would displace. -->
        <exclusion>
          <groupId>org.robolectric</groupId>
          <artifactId>nativeruntime-dist-compat</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <directory>${jars}</directory>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <id>libraries</id>
            <phase>validate</phase>
            <goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <outputDirectory>${jars}/libraries</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>frameworks</id>
            <phase>validate</phase>
            <goals><goal>copy</goal></goals>
            <configuration>
              <outputDirectory>${jars}/android</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>org.robolectric</groupId>
                  <artifactId>android-all</artifactId>
                  <version>15-robolectric-14663667-2</version>
                  <destFileName>android-35.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>org.robolectric</groupId>
                  <artifactId>android-all-instrumented</artifactId>
                  <version>15-robolectric-14663667-2-i7</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.robolectric</groupId>
                  <artifactId>android-all-instrumented</artifactId>
                  <version>7.0.0_r1-robolectric-r1-i7</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
