<?xml version="1.0" encoding="utf-8"?>
<resources>
  <declare-styleable name="RepriseView">
    <attr name="repriseAsset" format="string" />
    <attr name="repriseAnimation" format="string" />
    <attr name="repriseBackground" format="color" />
    <attr name="reprisePoster" format="reference|color" />
    <attr name="repriseOrbit" format="boolean" />
    <attr name="repriseTransparent" format="boolean" />
    <attr name="repriseSurface">
      <enum name="surfaceView" value="0" />
      <enum name="textureView" value="1" />
    </attr>
  </declare-styleable>
</resources>
