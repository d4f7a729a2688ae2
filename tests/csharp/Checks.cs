// What the conformance vectors leave out: errors, allocation, cancellation and the rest of the wrapper's surface.
// Each game's checks are in a file of their own. Prints the size of each raw struct.
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Noripan;

static partial class Checks {
    static void Expect(bool holds, string claim) {
        if (!holds) throw new Exception($"expected that {claim}");
    }

    static void Throws<T>(string words, Action call) where T : Exception {
        try {
            call();
        } catch (T error) when (error.Message.Contains(words)) {
            return;
        }
        throw new Exception($"expected {typeof(T).Name}: {words}");
    }

    // The first run is for the JIT compiler.
    static long BytesAllocatedBy(Action call) {
        call();
        long before = GC.GetAllocatedBytesForCurrentThread();
        call();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void AllocatesNothing(string what, Action<ulong> call) {
        long bytes = BytesAllocatedBy(() => {
            for (ulong index = 0; index < 50; index++) call(index);
        });
        Expect(bytes == 0, $"{what} takes no memory, not {bytes} bytes");
    }

    static void Main(string[] paths) {
        Expect(BytesAllocatedBy(() => Maps.Maze(9, 9, 1)) > 0, "the measure sees a new array");
        CheckGrids();
        CheckMaps();
        CheckFlood();
        CheckMatch3(File.ReadAllBytes(paths[0]));
        CheckMatch3Pieces(Match3Level.FromBytes(File.ReadAllBytes(paths[2])));
        CheckYut();
        CheckCrossword(File.ReadAllBytes(paths[1]));
        foreach (Type type in typeof(Engine).Assembly.GetTypes().Where(t => t.IsValueType &&
                                                                            t.Name.StartsWith("noripan_"))) {
            Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)}");
        }
    }
}
