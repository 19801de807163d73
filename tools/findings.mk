.PHONY: findings

# About fifty minutes of processor time. It goes on where it stopped. WORKERS=1 spares the machine.
findings: .venv/installed
	$(BIN)/python tools/run_findings.py $(if $(WORKERS),--workers $(WORKERS))
	$(BIN)/python tools/write_findings.py
