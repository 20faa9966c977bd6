runtime_headers += files('hgum_rom.h', 'hgum_tokenizer.h')
