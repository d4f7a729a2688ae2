// As much of Unity's scripting API as the samples use. Player.cs drives it.
using System;
using System.Collections;
using System.Collections.Generic;

namespace UnityEngine {
    public class Transform { public string name; }

    public class TextAsset { public byte[] bytes; }

    public class Texture2D { public static Texture2D whiteTexture => null; }

    public struct Vector2 {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static bool operator ==(Vector2 a, Vector2 b) => a.x == b.x && a.y == b.y;
        public static bool operator !=(Vector2 a, Vector2 b) => !(a == b);
        public override bool Equals(object other) => other is Vector2 && this == (Vector2)other;
        public override int GetHashCode() => x.GetHashCode();

        public static Vector2 MoveTowards(Vector2 from, Vector2 to, float step) {
            float x = to.x - from.x, y = to.y - from.y, share = step / (float)Math.Sqrt(x * x + y * y);
            return share >= 1 ? to : new Vector2(from.x + share * x, from.y + share * y);
        }
    }

    public struct Vector3 {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Rect {
        public float x, y, width, height;
        public Rect(float x, float y, float width,
                    float height) { this.x = x; this.y = y; this.width = width; this.height = height; }
    }

    public enum Color { gray, red, green, blue, yellow, magenta, cyan, white, black }

    public struct Quaternion {
        public static Quaternion identity => new Quaternion();
        public static Quaternion Euler(float x, float y, float z) => new Quaternion();
    }

    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }

    public static class Mathf { public static float Min(float a, float b) => Math.Min(a, b); }

    public static class Time { public static float deltaTime => 1 / 60f; }

    public static class Debug { public static void Log(object message) => Console.Error.WriteLine(message); }

    public static class Screen {
        public static int width => 720;
        public static int height => 1280;
    }

    public static class Resources {
        public static readonly Dictionary<string, object> Assets = new Dictionary<string, object>();
        public static T Load<T>(string name) => (T)Assets[name];
    }

    public static class PlayerPrefs {
        static readonly Dictionary<string, object> Values = new Dictionary<string, object>();
        public static bool HasKey(string key) => Values.ContainsKey(key);
        public static int GetInt(string key) => HasKey(key) ? (int)Values[key] : 0;
        public static string GetString(string key) => (string)Values[key];
        public static void SetInt(string key, int value) => Values[key] = value;
        public static void SetString(string key, string value) => Values[key] = value;
    }

    public class GUIStyle { public bool richText; }

    public class GUISkin { public GUIStyle label = new GUIStyle(); }

    /// <summary>It notes what is drawn, and presses the first enabled button that Press accepts.</summary>
    public static class GUI {
        public static readonly List<Tuple<Rect, Color>> Textures = new List<Tuple<Rect, Color>>();
        public static readonly List<string> Labels = new List<string>();
        public static Func<Rect, string, bool> Press;
        public static readonly GUISkin skin = new GUISkin();
        public static bool enabled = true;
        public static Color color;

        public static void Label(Rect place, string text) => Labels.Add(text);
        public static void DrawTexture(Rect place, Texture2D texture) => Textures.Add(Tuple.Create(place, color));

        public static bool Button(Rect place, string text) {
            if (!enabled || Press == null || !Press(place, text)) return false;
            Press = null;
            return true;
        }
    }

    public class MonoBehaviour {
        public static IEnumerator Running;
        public Transform transform = new Transform();

        public void StartCoroutine(IEnumerator routine) => Running = routine.MoveNext() ? routine : null;

        public static void Instantiate(Transform original, Vector3 position, Quaternion rotation, Transform parent) =>
            Console.WriteLine(FormattableString.Invariant($"{original.name} {position.x} {position.z}"));
    }
}
