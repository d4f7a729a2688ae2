"""The native build: C headers and Cython kernels in, an extension module or a C library out."""
