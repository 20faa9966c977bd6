report_env = test_env + {'PYTHONPATH': meson.project_source_root(), 'PYTHONDONTWRITEBYTECODE': '1'}

foreach name : ['report', 'limits', 'rates', 'synth', 'proofs']
  test(name, find_program('test_' + name + '.py'), suite: 'report', env: report_env, depends: hgum, timeout: 900)
endforeach
