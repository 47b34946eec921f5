"""The environment variables through which `sim.launch` and a bench talk."""

SETTINGS_VARIABLE = "TTTCHIP_BENCH_SETTINGS"  # JSON
REPORT_VARIABLE = "TTTCHIP_BENCH_REPORT"  # a file that takes a line of JSON for each report
