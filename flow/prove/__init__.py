"""SAT proofs by Yosys about exported Verilog."""

from tttchip.flow.prove.harness import Outcome, Proof, Trace, run_proof, run_proofs

__all__ = ["Outcome", "Proof", "Trace", "run_proof", "run_proofs"]
