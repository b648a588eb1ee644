"""What kernels compute: signatures, host references and known answers."""
