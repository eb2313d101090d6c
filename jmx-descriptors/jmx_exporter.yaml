# Rules that turn fabricbeans' MBeans into metrics with Prometheus's jmx_exporter.
# See docs/prometheus.md. A standalone exporter also needs a line such as:
#   hostPort: 127.0.0.1:9010
#
# Names come as series of their own, to join on. Do not use attributesAsLabels for them: it
# fails on a bean with a null attribute, and ours are null whenever a value is not known.
# Every pattern starts with ^, since a node's name could otherwise pose as another attribute.
includeObjectNames: ["fabricbeans:*"]
lowercaseOutputName: true
rules:
  # Ports
  - pattern: '^fabricbeans<type=Port, fabric=([^,]+), guid=(\w+), port=(\d+)><>(?:port_)?(\w+_(?:errors|pkts|discards|dropped|wait|bytes|congestion|[fb]ecn|cong|bw|data|bubble)):'
    attrNameSnakeCase: true
    name: fabricbeans_jmx_port_$4_total
    type: COUNTER
    labels: {fabric: $1, guid: $2, port: $3}
  - pattern: '^fabricbeans<type=Port, fabric=([^,]+), guid=(\w+), port=(\d+)><>(\w+)_count(?:er)?:'
    attrNameSnakeCase: true
    name: fabricbeans_jmx_port_$4_total
    type: COUNTER
    labels: {fabric: $1, guid: $2, port: $3}
  - pattern: '^fabricbeans<type=Port, fabric=([^,]+), guid=(\w+), port=(\d+)><>(active|degraded|flapping|rate_gbps|link_quality|counters_age_seconds):'
    attrNameSnakeCase: true
    name: fabricbeans_jmx_port_$4
    type: GAUGE
    labels: {fabric: $1, guid: $2, port: $3}
  - pattern: '^fabricbeans<type=Port, fabric=([^,]+), guid=(\w+), port=(\d+)><>PeerName: ((?s:.*))'
    name: fabricbeans_jmx_port_peer
    type: GAUGE
    value: 1
    labels: {fabric: $1, guid: $2, port: $3, peer_node: $4}

  # Nodes
  - pattern: '^fabricbeans<type=(Switch|Hca|Router), fabric=([^,]+), guid=(\w+)><>Name: ((?s:.*))'
    name: fabricbeans_jmx_node
    type: GAUGE
    value: 1
    labels: {kind: $1, fabric: $2, guid: $3, node: $4}
  - pattern: '^fabricbeans<type=(?:Switch|Hca|Router), fabric=([^,]+), guid=(\w+)><>Reachable:'
    name: fabricbeans_jmx_node_reachable
    type: GAUGE
    labels: {fabric: $1, guid: $2}

  # Fabrics
  - pattern: '^fabricbeans<type=Fabric, fabric=([^,]+)><>SweepCount:'
    name: fabricbeans_jmx_sweeps_total
    type: COUNTER
    labels: {fabric: $1}
  - pattern: '^fabricbeans<type=Fabric, fabric=([^,]+)><>(mads_sent|mad_timeouts|mad_replies_dropped):'
    attrNameSnakeCase: true
    name: fabricbeans_jmx_$2_total
    type: COUNTER
    labels: {fabric: $1}
  - pattern: '^fabricbeans<type=Fabric, fabric=([^,]+)><>(Switch|Hca|Router|Link)Count:'
    name: fabricbeans_jmx_reachable
    help: Nodes and links that can be reached
    type: GAUGE
    labels: {fabric: $1, kind: $2}
  - pattern: '^fabricbeans<type=Fabric, fabric=([^,]+)><>Last(Discovery|Poll)DurationMillis:'
    name: fabricbeans_jmx_$2_duration_seconds
    help: How long the last sweep of this kind took
    type: GAUGE
    valueFactor: 0.001
    labels: {fabric: $1}
  - pattern: '^fabricbeans<type=Fabric, fabric=([^,]+)><>(complete|simulated|\w+_age_seconds):'
    attrNameSnakeCase: true
    name: fabricbeans_jmx_$2
    type: GAUGE
    labels: {fabric: $1}

  # Subnet managers, traps and checks
  - pattern: '^fabricbeans<type=SubnetManager, fabric=([^,]+), portGuid=(\w+)><>(Master|Priority):'
    name: fabricbeans_jmx_manager_$3
    type: GAUGE
    labels: {fabric: $1, port_guid: $2}
  - pattern: '^fabricbeans<type=Traps, fabric=([^,]+)><>(Received|Suppressed|Dropped):'
    name: fabricbeans_jmx_traps_$2_total
    type: COUNTER
    labels: {fabric: $1}
  - pattern: '^fabricbeans<type=Check, (?:fabric=([^,]+), )?name=(\w+)><>ExitCode:'
    name: fabricbeans_jmx_check_status
    type: GAUGE
    labels: {fabric: $1, check: $2}
