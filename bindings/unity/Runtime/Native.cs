using System;

namespace Noripan.Interop {
    /// <summary>
    /// The C library as noripan.h declares it, for what the classes of the Noripan namespace leave out.
    /// </summary>
    public static unsafe partial class Native {
        // Where Unity compiles the kernels itself, they are linked into the player.
#if !UNITY_EDITOR && (UNITY_IOS || UNITY_WEBGL || (UNITY_ANDROID && ENABLE_IL2CPP))
        const string Library = "__Internal";
#else
        const string Library = "noripan";
#endif

        static Native() {
            int found = noripan_abi_version();
            if (found != NORIPAN_ABI_VERSION) {
                throw new NotSupportedException(
                    $"the noripan library has ABI version {found}, and this wrapper needs {NORIPAN_ABI_VERSION}");
            }
        }
    }
}
