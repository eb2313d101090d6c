package io.fabricbeans.jmx;

import io.fabricbeans.outputs.nagios.CheckRunner;
import java.util.List;

/** One answer of a check. */
record CheckBean(CheckRunner.Answer answer) implements CheckMXBean {
  @Override
  public String getStatus() {
    return answer.verdict().status().name();
  }

  @Override
  public int getExitCode() {
    return answer.verdict().status().exitCode();
  }

  @Override
  public String getOutput() {
    return answer.output();
  }

  @Override
  public List<String> getFindings() {
    return answer.text().findings().toList();
  }

  @Override
  public int getRead() {
    return answer.verdict().coverage().read();
  }

  @Override
  public int getSubjects() {
    return answer.verdict().coverage().total();
  }
}
