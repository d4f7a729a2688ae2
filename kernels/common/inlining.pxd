# Hints on the shape of a hot loop; inlining.h describes each.

cdef extern from "common/inlining.h" nogil:
    ctypedef void inlined_void
    ctypedef void flat_void
    int kept_rolled(int count)
