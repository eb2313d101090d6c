package io.fabricbeans.outputs.http.metrics;

import java.util.regex.Pattern;

/**
 * Alerting rules for Prometheus. They read the checks' states and judge nothing themselves, so
 * thresholds, the baseline and silences hold here as they do in Nagios.
 */
public final class AlertRules {
  private static final Pattern PLAIN_JOB = Pattern.compile("[\\w./:-]+");

  private static final String RULES =
      """
      # Written by 'fabricbeans generate prometheus-rules'. The scrape must include the group 'fabric'.
      groups:
        - name: fabricbeans
          rules:
            - alert: FabricCheckCritical
              expr: 'fabricbeans_check_status{job="$JOB"} == 2'
              labels:
                severity: critical
              annotations:
                summary: '{{ $labels.check }} is CRITICAL on {{ or $labels.fabric $labels.instance }}'
                description: 'Run "fabricbeans status" against {{ $labels.instance }} for the findings.'
            - alert: FabricCheckWarning
              expr: 'fabricbeans_check_status{job="$JOB"} == 1'
              labels:
                severity: warning
              annotations:
                summary: '{{ $labels.check }} is WARNING on {{ or $labels.fabric $labels.instance }}'
                description: 'Run "fabricbeans status" against {{ $labels.instance }} for the findings.'
            # While a fabric cannot be read, all its checks are UNKNOWN, and 'monitor' alone says why.
            - alert: FabricCheckUnknown
              expr: 'fabricbeans_check_status{job="$JOB"} == 3 unless on (job, instance, fabric) fabricbeans_fabric_up == 0'
              for: 5m
              labels:
                severity: warning
              annotations:
                summary: '{{ $labels.check }} cannot judge {{ or $labels.fabric $labels.instance }}'
                description: 'Run "fabricbeans status" against {{ $labels.instance }} for the reason.'
            - alert: FabricDaemonDown
              expr: 'up{job="$JOB"} == 0'
              for: 2m
              labels:
                severity: critical
              annotations:
                summary: 'fabricbeans at {{ $labels.instance }} cannot be scraped'
                description: 'Nothing watches its fabrics.'
            - alert: FabricChecksNotScraped
              expr: 'up{job="$JOB"} == 1 unless on (job, instance) fabricbeans_check_status or absent(up{job="$JOB"})'
              for: 2m
              labels:
                severity: critical
              annotations:
                summary: 'The job {{ $labels.job }} brings no checks from fabricbeans'
                description: 'No other alert can fire. Check the name of the job, and that its "include" has "fabric".'
      """;

  private AlertRules() {}

  /** For the daemons that this scrape job covers. */
  public static String of(String job) {
    if (!PLAIN_JOB.matcher(job).matches()) {
      throw new IllegalArgumentException("a job's name may have letters, digits and _ . / : -");
    }
    return RULES.replace("$JOB", job);
  }
}
