package io.fabricbeans.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.product.RunningDaemon;
import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Debian's Icinga 2, with its sample templates and our command, and its API on loopback. */
public final class Icinga implements AutoCloseable {
  private final DebianPackages packages = DebianPackages.group("monitoring");
  private final String password = UUID.randomUUID().toString();
  private final int port = RunningDaemon.freePort();
  private final Path folder;
  private Child process;

  /** Makes its certificates and a login that may send results and do nothing else. */
  public Icinga(Path folder) throws IOException {
    this.folder = folder;
    Path certs = Files.createDirectories(folder.resolve("certs"));
    Files.createDirectories(folder.resolve("zones.d"));
    run("pki", "new-ca");
    run(
        "pki",
        "new-cert",
        "--cn",
        "localhost",
        "--key",
        certs + "/localhost.key",
        "--csr",
        certs + "/request");
    run("pki", "sign-csr", "--csr", certs + "/request", "--cert", certs + "/localhost.crt");
    Files.copy(folder.resolve("ca/ca.crt"), caFile());
    Files.writeString(loginFile(), "fabricbeans:" + password + "\n");
  }

  /** Fails unless Icinga accepts the objects. */
  public void start(String objects) throws IOException {
    Path checks = Path.of("nagios-checks").toAbsolutePath();
    Files.writeString(folder.resolve("objects.conf"), objects);
    Path settings =
        Files.writeString(
            folder.resolve("icinga2.conf"),
            """
            const NodeName = "localhost"
            const PluginDir = "%1$s"
            include <itl>
            include "%2$s/etc/icinga2/conf.d/templates.conf"
            object Endpoint NodeName {}
            object Zone NodeName { endpoints = [ NodeName ] }
            object CheckerComponent "checker" {}
            object ApiListener "api" { bind_host = "127.0.0.1"; bind_port = %3$d }
            object ApiUser "test" { password = "%4$s"; permissions = [ "*" ] }
            object ApiUser "fabricbeans" {
              password = "%4$s"
              permissions = [ "actions/process-check-result" ]
            }
            include "%1$s/icinga2-commands.conf"
            include "objects.conf"
            """
                .formatted(checks, packages.root(), port, password));
    process =
        new Child(command("daemon", "-c", settings.toString()), folder.resolve("icinga2.out"));
    process.awaitThat(
        "its objects were active", () -> process.output().contains("Activated all objects"));
  }

  public String url() {
    return "https://localhost:" + port;
  }

  public Path caFile() {
    return folder.resolve("certs/ca.crt");
  }

  public Path loginFile() {
    return folder.resolve("login");
  }

  /** Has Icinga run a service's active check now. */
  public void check(String host, String service) {
    api()
        .body(Map.of("type", "Service", "service", host + "!" + service, "force", true))
        .post("/actions/reschedule-check")
        .then()
        .statusCode(200);
  }

  /** The service's last result, as {@code CODE;OUTPUT|[PERFDATA]}, or "" if it has had none. */
  public String result(String host, String service) {
    JsonNode attributes = service(host, service);
    JsonNode result = attributes.required("last_check_result");
    return result.isNull()
        ? ""
        : attributes.get("state").asInt()
            + ";"
            + result.get("output").asText()
            + "|"
            + result.get("performance_data");
  }

  public Instant resultTime(String host, String service) {
    return Instant.ofEpochMilli(
        (long) (service(host, service).at("/last_check_result/execution_end").asDouble() * 1000));
  }

  /** False while a dependency holds the service's notifications back. */
  public boolean notifies(String host, String service) {
    return service(host, service).required("last_reachable").asBoolean();
  }

  public List<String> hosts() {
    return api().get("/objects/hosts").jsonPath().getList("results.name");
  }

  private JsonNode service(String host, String service) {
    return api()
        .get("/objects/services/" + host + "!" + service)
        .as(JsonNode.class)
        .at("/results/0/attrs");
  }

  private RequestSpecification api() {
    return RestAssured.given()
        .baseUri(url() + "/v1")
        .relaxedHTTPSValidation()
        .urlEncodingEnabled(false)
        .auth()
        .preemptive()
        .basic("test", password)
        .contentType("application/json")
        .header("Accept", "application/json");
  }

  private void run(String... arguments) throws IOException {
    try (Child child = new Child(command(arguments), folder.resolve("command.out"))) {
      assertThat(child.awaitExit()).as(child::output).isZero();
    }
  }

  private ProcessBuilder command(String... arguments) throws IOException {
    ProcessBuilder command =
        packages.command(packages.library("icinga2/sbin/icinga2").toString(), arguments);
    var owner = Files.readAttributes(folder, PosixFileAttributes.class);
    List<String> words = command.command();
    words.add("-DRunAsUser=" + owner.owner().getName());
    words.add("-DRunAsGroup=" + owner.group().getName());
    words.add("-DIncludeConfDir=" + packages.root().resolve("usr/share/icinga2/include"));
    words.add("-DZonesDir=" + folder.resolve("zones.d"));
    Stream.of("Config", "Data", "Log", "Cache", "Spool", "InitRun")
        .forEach(name -> words.add("-D" + name + "Dir=" + folder));
    return command;
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
    }
  }
}
