apiVersion: 1
providers:
  - name: Headrace
    options:
      path: /dashboards
