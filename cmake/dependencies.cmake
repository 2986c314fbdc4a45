# Adds header-only dependencies to a target.
function(gridwalk_use_headers target)
endfunction()
