// As much of Unity's scripting API as the sample uses. It prints what the sample places.
using System;
using System.Reflection;

namespace UnityEngine {
    public class Transform { public string name; }

    public struct Vector3 {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Quaternion {
        public static Quaternion identity => new Quaternion();
        public static Quaternion Euler(float x, float y, float z) => new Quaternion();
    }

    public class RangeAttribute : Attribute {
        public RangeAttribute(float min, float max) { }
    }

    public class MonoBehaviour {
        public Transform transform = new Transform();

        public static void Instantiate(Transform original, Vector3 position, Quaternion rotation, Transform parent) =>
            Console.WriteLine(FormattableString.Invariant($"{original.name} {position.x} {position.z}"));
    }

    static class Player {
        static void Main() {
            var sample = new MapGenerator {
                tilePrefab = new Transform { name = "tile" },
                obstaclePrefab = new Transform { name = "obstacle" },
            };
            typeof(MapGenerator)
                .GetMethod("Start", BindingFlags.NonPublic | BindingFlags.Instance)
                .Invoke(sample, null);
        }
    }
}
