/* ---- Yut Nori ---- */
