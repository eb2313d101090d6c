rule_files: [rules.yml]
tests:
  - name: each state raises its own alert, and an unreadable fabric only one
    interval: 1m
    input_series:
      - {series: 'up{job="fabricbeans",instance="a"}', values: 1x20}
      - {series: 'fabricbeans_fabric_up{job="fabricbeans",instance="a",fabric="f"}', values: 1x9 0x10}
      - {series: 'fabricbeans_check_status{job="fabricbeans",instance="a",fabric="f",check="links"}', values: 0 1 2 3x17}
      - {series: 'fabricbeans_check_status{job="fabricbeans",instance="a",check="monitor"}', values: 0x9 2x10}
    promql_expr_test:
      - {eval_time: 0m, expr: ALERTS, exp_samples: []}
      - eval_time: 1m
        expr: &firing count by (alertname, check) (ALERTS{alertstate="firing"})
        exp_samples: [{labels: '{alertname="FabricCheckWarning",check="links"}', value: 1}]
      - eval_time: 2m
        expr: *firing
        exp_samples: [{labels: '{alertname="FabricCheckCritical",check="links"}', value: 1}]
      - {eval_time: 5m, expr: *firing, exp_samples: []}
      - eval_time: 9m
        expr: *firing
        exp_samples: [{labels: '{alertname="FabricCheckUnknown",check="links"}', value: 1}]
      - eval_time: 19m
        expr: *firing
        exp_samples: [{labels: '{alertname="FabricCheckCritical",check="monitor"}', value: 1}]
  - name: a fault that two daemons see fires once, with its subject, and hides no later one
    interval: 1m
    input_series:
      - {series: 'up{job="fabricbeans",instance="a"}', values: 1x5}
      - {series: 'fabricbeans_check_status{job="fabricbeans",instance="a",fabric="f",check="links"}', values: 2x5}
      - {series: 'fabricbeans_alerts_omitted{job="fabricbeans",instance="a",fabric="f"}', values: 0x3 7}
      - {series: 'fabricbeans_alert_status{job="fabricbeans",instance="a",fabric="f",check="links",id="one",kind="down",subject="leaf1[1] <-> spine1[1]"}', values: 2x5}
      - {series: 'fabricbeans_alert_status{job="fabricbeans",instance="b",fabric="f",check="links",id="one",kind="down",subject="leaf1[1] <-> spine1[1]"}', values: 2x5}
      - {series: 'fabricbeans_alert_status{job="fabricbeans",instance="a",fabric="f",check="links",id="two",kind="down",subject="leaf2[1] <-> spine1[2]"}', values: _ _ 2 1 1}
    alert_rule_test:
      - eval_time: 2m
        alertname: FabricAlert
        exp_alerts:
          - exp_labels: {job: fabricbeans, fabric: f, check: links, id: one, kind: down, subject: 'leaf1[1] <-> spine1[1]', severity: critical}
            exp_annotations:
              summary: 'leaf1[1] <-> spine1[1]: down (links is CRITICAL on f)'
              description: 'Run "fabricbeans status" for the details and the advice.'
          - exp_labels: {job: fabricbeans, fabric: f, check: links, id: two, kind: down, subject: 'leaf2[1] <-> spine1[2]', severity: critical}
            exp_annotations:
              summary: 'leaf2[1] <-> spine1[2]: down (links is CRITICAL on f)'
              description: 'Run "fabricbeans status" for the details and the advice.'
    promql_expr_test:
      - eval_time: 1m
        expr: &bySeverity count by (alertname, severity) (ALERTS{alertstate="firing"})
        exp_samples: [{labels: '{alertname="FabricAlert",severity="critical"}', value: 1}]
      - eval_time: 4m
        expr: *bySeverity
        exp_samples:
          - {labels: '{alertname="FabricAlert",severity="critical"}', value: 1}
          - {labels: '{alertname="FabricAlert",severity="warning"}', value: 1}
          - {labels: '{alertname="FabricAlertsOmitted",severity="warning"}', value: 1}
  - name: a daemon that is down, and a scrape without the checks
    interval: 1m
    input_series:
      - {series: 'up{job="fabricbeans",instance="a"}', values: 0x5}
      - {series: 'up{job="fabricbeans",instance="b"}', values: 1x5}
    promql_expr_test:
      - eval_time: 3m
        expr: &byInstance count by (alertname, instance) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{alertname="FabricDaemonDown",instance="a"}', value: 1}
          - {labels: '{alertname="FabricChecksNotScraped",instance="b"}', value: 1}
  - name: a job of another name
    interval: 1m
    input_series:
      - {series: 'up{job="other",instance="a"}', values: 1x5}
    promql_expr_test:
      - eval_time: 3m
        expr: *byInstance
        exp_samples: [{labels: '{alertname="FabricChecksNotScraped"}', value: 1}]
