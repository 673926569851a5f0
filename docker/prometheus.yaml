global:
  scrape_interval: 5s
rule_files:
  - alerts.yaml
scrape_configs:
  - job_name: headrace
    static_configs:
      - targets: ["connect:9404"]
