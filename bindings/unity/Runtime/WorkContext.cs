using System.Threading;
using Noripan.Interop;

namespace Noripan {
    /// <summary>Steers one long call at a time. Any thread may cancel it or read its progress.</summary>
    public sealed class WorkContext {
        // An array, because `fixed` on a null array gives the null pointer that means no context.
        internal readonly noripan_context[] State = new noripan_context[1];

        /// <summary>With a positive budget, calls throw NoSolutionException soon after Progress passes it.</summary>
        public WorkContext(long budget = 0) { State[0].budget = budget; }

        /// <summary>The work done so far, in the units that noripan.h names for each call.</summary>
        public long Progress => Volatile.Read(ref State[0].progress);

        /// <summary>Makes the running call, and any later one, throw OperationCanceledException.</summary>
        public void Cancel() => Volatile.Write(ref State[0].cancel, 1);
    }
}
