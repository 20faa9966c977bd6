shipped_files += files('hgum_byte_rotate.sv', 'hgum_fifo.sv', 'hgum_ram.sv', 'hgum_skid.sv')

subdir('link')
