rtl_folders = ['common', 'des', 'ser', 'whole', 'link', 'lanes']
foreach folder : rtl_folders
  subdir(folder)
endforeach
