package io.fabricbeans.outputs.http.metrics;

import java.util.regex.Pattern;

/**
 * Alerting rules for Prometheus. They read the states of alerts and checks and judge nothing
 * themselves, so thresholds, the baseline and silences hold here as they do in Nagios.
 */
public final class AlertRules {
  private static final Pattern PLAIN_JOB = Pattern.compile("[\\w./:-]+");

  private static final String RULES =
      """
      # Written by 'fabricbeans generate prometheus-rules'. The scrape must include the group 'fabric'.
      groups:
        - name: fabricbeans
          rules:
            # One for each fault, however many daemons see it.
            - alert: FabricAlert
              expr: 'max without (instance) (fabricbeans_alert_status{job="$JOB"} == 2)'
              labels:
                severity: critical
              annotations:
                summary: '{{ $labels.subject }}: {{ $labels.kind }} ({{ $labels.check }} is CRITICAL on {{ $labels.fabric }})'
                description: 'Run "fabricbeans status" for the details and the advice.'
            - alert: FabricAlert
              expr: 'max without (instance) (fabricbeans_alert_status{job="$JOB"} == 1)'
              labels:
                severity: warning
              annotations:
                summary: '{{ $labels.subject }}: {{ $labels.kind }} ({{ $labels.check }} is WARNING on {{ $labels.fabric }})'
                description: 'Run "fabricbeans status" for the details and the advice.'
            - alert: FabricAlertsOmitted
              expr: 'max without (instance) (fabricbeans_alerts_omitted{job="$JOB"}) > 0'
              labels:
                severity: warning
              annotations:
                summary: '{{ $labels.fabric }} has {{ $value }} more alerts than are listed'
                description: 'Run "fabricbeans status" for all of them.'
            # These two are for checks whose alerts have no series, such as 'monitor' and 'local'.
            - alert: FabricCheckCritical
              expr: 'fabricbeans_check_status{job="$JOB"} == 2 unless on (job, instance, fabric, check) fabricbeans_alert_status == 2'
              labels:
                severity: critical
              annotations:
                summary: '{{ $labels.check }} is CRITICAL on {{ or $labels.fabric $labels.instance }}'
                description: 'Run "fabricbeans status" against {{ $labels.instance }} for the findings.'
            - alert: FabricCheckWarning
              expr: 'fabricbeans_check_status{job="$JOB"} == 1 unless on (job, instance, fabric, check) fabricbeans_alert_status == 1'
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
