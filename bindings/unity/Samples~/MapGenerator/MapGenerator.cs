using Noripan;
using UnityEngine;

/// <summary>Lays a floor of tiles, and scatters obstacles that cut no part of it off.</summary>
public class MapGenerator : MonoBehaviour {
    public Transform tilePrefab, obstaclePrefab;
    public int width = 16, height = 16, seed = 10;
    [Range(0, 1)] public float obstacleShare = 0.4f;

    void Start() {
        bool[,] walls = Maps.ScatterDotNet(width, height, obstacleShare, seed);
        for (int row = 0; row < height; row++) {
            for (int col = 0; col < width; col++) {
                float x = col + 0.5f - width / 2f, z = row + 0.5f - height / 2f;
                Instantiate(tilePrefab, new Vector3(x, 0, z), Quaternion.Euler(90, 0, 0), transform);
                if (walls[row, col])
                    Instantiate(obstaclePrefab, new Vector3(x, 0.5f, z), Quaternion.identity, transform);
            }
        }
    }
}
