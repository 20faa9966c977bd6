# A Yosys techmap rule. ABC knows no covers, so each becomes an assertion that fails where the cover is reached.
attribute \techmap_celltype "$cover"
module \covers_as_asserts
  wire input 1 \A
  wire input 2 \EN
  wire \missed
  cell $_NOT_ \invert
    connect \A \A
    connect \Y \missed
  end
  cell $assert \_TECHMAP_REPLACE_
    connect \A \missed
    connect \EN \EN
  end
end
