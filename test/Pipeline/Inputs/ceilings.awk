# Fails if the assembly has more code than `bytes`, or a function with more VGPRs than `vgprs`.
/; codeLenInByte/ { code += $NF }
/; NumVgprs/ && $NF > most { most = $NF }
END {
  print code " bytes of " bytes ", " most " VGPRs of " vgprs
  exit !(code > 0 && code <= bytes && most <= vgprs)
}
