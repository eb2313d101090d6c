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
