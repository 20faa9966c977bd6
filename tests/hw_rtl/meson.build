foreach name, script : {
  'rates': {'file': 'test_rates.py', 'suite': 'hw_rtl', 'cases': ['WorkloadTest']},
  'more rates': {'file': 'test_rates.py', 'suite': 'long', 'cases': ['RateTest', 'DeserializerTest', 'SerializerTest', 'SerializerBudgetTest', 'CostTest']},
  'proofs': {'file': 'test_proofs.py', 'suite': 'hw_rtl', 'cases': ['ProofTest', 'FaultTest']},
  'more proofs': {'file': 'test_proofs.py', 'suite': 'long', 'cases': ['LongProofTest']},
}
  test(name, find_program(script['file']), args: script['cases'], suite: script['suite'], env: test_env, depends: hgum,
    timeout: 900)
endforeach
