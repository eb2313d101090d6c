package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.access.Account;
import io.fabricbeans.access.PasswordHash;
import io.fabricbeans.access.Role;
import io.fabricbeans.access.UsersFile;
import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/**
 * The packaged daemon, on free loopback ports, with a reader and an operator. Its files and its
 * output are kept under {@code target/daemons}.
 */
public final class RunningDaemon implements AutoCloseable {
  public static final String READER = "rita";
  public static final String OPERATOR = "otto";
  public static final String PASSWORD = PasswordHash.randomSecret();

  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final List<DatagramSocket> RESERVED = new CopyOnWriteArrayList<>();
  private static RunningDaemon sharedDemo;

  /**
   * What to start. {@link #start} may be called again, for a restart on the same state and ports.
   */
  public static final class Setup {
    private final List<String> arguments;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final Map<String, String> environment = new HashMap<>();
    private final Path home = newHome();
    private Path launcher = Run.LAUNCHER;
    private Path directory = home;
    private int starts;

    private Setup(String command, String... arguments) {
      this.arguments = Stream.concat(Stream.of(command), Stream.of(arguments)).toList();
      set("http.port", freePort())
          .set("jmx.port", freePort())
          .set("state-dir", home.resolve("state"));
    }

    /** A setting, by its key without {@code fabricbeans.}. */
    public Setup set(String key, Object value) {
      settings.put(key, value.toString());
      return this;
    }

    public Setup environment(Map<String, String> variables) {
      environment.putAll(variables);
      return this;
    }

    /** The working directory. */
    public Setup in(Path directory) {
      this.directory = directory;
      return this;
    }

    public Setup launcher(Path launcher) {
      this.launcher = launcher;
      return this;
    }

    /** Returns once the daemon listens, which may be before its first sweep has ended. */
    public RunningDaemon start() {
      try {
        return new RunningDaemon(this);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private final Setup setup;
  private final Path log;
  private final Process process;
  private final List<JMXConnector> connectors = new ArrayList<>();
  private MBeanServerConnection operator;

  private RunningDaemon(Setup setup) throws IOException {
    this.setup = setup;
    if (!setup.settings.get("state-dir").isEmpty()) {
      UsersFile users = new UsersFile(stateDirectory());
      users.put(new Account(READER, Role.READER, PasswordHash.ofRandomSecret(PASSWORD)));
      users.put(new Account(OPERATOR, Role.OPERATOR, PasswordHash.ofRandomSecret(PASSWORD)));
    }
    Run run = Run.program(setup.launcher, setup.arguments.toArray(String[]::new));
    setup.settings.forEach((key, value) -> run.with("--set", "fabricbeans." + key + "=" + value));
    log = setup.home.resolve("output-" + ++setup.starts + ".log");
    process = run.environment(setup.environment).in(setup.directory).start(log);
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    await().atMost(PATIENCE).until(() -> !process.isAlive() || output().contains(" serves http"));
    assertThat(process.isAlive()).as("the daemon, which said: %s", output()).isTrue();
  }

  public static Setup serve(String... arguments) {
    return new Setup("serve", arguments);
  }

  public static Setup demo(String... arguments) {
    return new Setup("demo", arguments);
  }

  public static Setup view(Path file) {
    return new Setup("view", file.toString());
  }

  /** One swept demo for all tests that leave its faults as they are. Do not close it. */
  public static synchronized RunningDaemon sharedDemo() {
    if (sharedDemo == null) {
      sharedDemo = demo().set("jmx.max-clients", 1000).start().awaitFirstSweep();
    }
    return sharedDemo;
  }

  /**
   * A TCP port that no other test gets, whether or not a server listens on it yet. Tests run in
   * several JVMs, so the UDP port of the same number is held as its reservation.
   */
  public static int freePort() {
    while (true) {
      // Below the ephemeral range, where an outgoing connection could take it first.
      int port = 10_000 + new Random().nextInt(20_000);
      try {
        RESERVED.add(new DatagramSocket(port, InetAddress.getLoopbackAddress()));
        new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
        return port;
      } catch (IOException inUse) {
        continue;
      }
    }
  }

  /** Waits until {@code fabric0} has been swept. */
  public RunningDaemon awaitFirstSweep() {
    await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .untilAsserted(
            () -> {
              Object sweeps = attribute("fabricbeans:type=Fabric,fabric=fabric0", "SweepCount");
              assertThat(((Number) sweeps).longValue()).as(output()).isPositive();
            });
    return this;
  }

  public int httpPort() {
    return Integer.parseInt(setup.settings.get("http.port"));
  }

  public int jmxPort() {
    return Integer.parseInt(setup.settings.get("jmx.port"));
  }

  public String url() {
    return "http://127.0.0.1:" + httpPort();
  }

  public JMXServiceURL jmxUrl() throws IOException {
    return new JMXServiceURL("service:jmx:rmi:///jndi/rmi://127.0.0.1:" + jmxPort() + "/jmxrmi");
  }

  public Path stateDirectory() {
    return Path.of(setup.settings.get("state-dir"));
  }

  public long pid() {
    return process.pid();
  }

  /** All that it has printed and logged. */
  public String output() {
    try {
      return Run.text(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A request with no login. */
  public RequestSpecification http() {
    return RestAssured.given().baseUri(url());
  }

  public RequestSpecification http(String user) {
    return http().auth().preemptive().basic(user, PASSWORD);
  }

  /** A new remote JMX connection with no login, closed with the daemon. */
  public MBeanServerConnection jmx() throws IOException {
    return connect(Map.of());
  }

  public MBeanServerConnection jmx(String user) throws IOException {
    return jmx(user, PASSWORD);
  }

  public MBeanServerConnection jmx(String user, String password) throws IOException {
    return connect(Map.of(JMXConnector.CREDENTIALS, new String[] {user, password}));
  }

  /** Reads over remote JMX. */
  public Object attribute(String mbean, String attribute) throws IOException, JMException {
    return operator().getAttribute(new ObjectName(mbean), attribute);
  }

  /** Invokes over remote JMX, as the operator. */
  public Object invoke(String mbean, String operation, Object... arguments)
      throws IOException, JMException {
    ObjectName name = new ObjectName(mbean);
    String[] signature =
        Stream.of(operator().getMBeanInfo(name).getOperations())
            .filter(info -> info.getName().equals(operation))
            .limit(1)
            .flatMap(info -> Stream.of(info.getSignature()).map(MBeanParameterInfo::getType))
            .toArray(String[]::new);
    return operator().invoke(name, operation, arguments, signature);
  }

  /** Runs the real {@code check_fabric} against it. */
  public Run.Result check(String name, String... options) {
    return Run.checkFabric("--check", name, "-p", "" + httpPort(), "-t", "60")
        .with(options)
        .finish();
  }

  /** Runs a command such as {@code sweep} against it, as the operator. */
  public Run.Result command(String... arguments) {
    return Run.fabricbeans(arguments)
        .with("-p", "" + httpPort(), "--user", OPERATOR)
        .input(PASSWORD + "\n")
        .finish();
  }

  /** As {@code kill -9} does. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Stops it as a service manager does, and fails if that does not end it. */
  @Override
  public void close() {
    for (JMXConnector connector : connectors) {
      try {
        connector.close();
      } catch (IOException daemonIsGone) {
        continue;
      }
    }
    process.destroy();
    try {
      await().atMost(PATIENCE).until(() -> !process.isAlive());
    } finally {
      kill();
    }
  }

  /** The one connection that is shared, so that a loop does not use up the daemon's clients. */
  public synchronized MBeanServerConnection operator() throws IOException {
    if (operator == null) {
      operator = jmx(OPERATOR);
    }
    return operator;
  }

  private synchronized MBeanServerConnection connect(Map<String, ?> environment)
      throws IOException {
    JMXConnector connector = JMXConnectorFactory.connect(jmxUrl(), environment);
    connectors.add(connector);
    return connector.getMBeanServerConnection();
  }

  private static Path newHome() {
    try {
      return Files.createTempDirectory(
          Files.createDirectories(Path.of("target/daemons").toAbsolutePath()), "daemon");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
