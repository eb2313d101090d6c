package io.fabricbeans.jmx;

import io.fabricbeans.nagios.CheckRunner;
import java.util.List;

/** One check, run afresh on the current snapshot at each read. */
record CheckBean(CheckRunner checks, String name, String options) implements CheckMXBean {
  @Override
  public String getStatus() {
    return run().verdict().status().name();
  }

  @Override
  public int getExitCode() {
    return run().verdict().status().exitCode();
  }

  @Override
  public String getOutput() {
    return run().output();
  }

  @Override
  public List<String> getFindings() {
    return run().text().findings().toList();
  }

  private CheckRunner.Answer run() {
    return checks.run(name, options);
  }
}
