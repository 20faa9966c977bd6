runtime_headers += files('hgum_rom.h', 'hgum_token_sweeps.h', 'hgum_token_shortcuts.h', 'hgum_token_state.h',
  'hgum_token_walk.h', 'hgum_tokenizer.h')
