-- After Quarto's own filters: see private.lua.
return { { Pandoc = require("private").write_apart } }
