<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="1120" columns="32">
 <image source="tiles.png" width="512" height="560"/>
 <tile id="161">
  <animation>
   <frame tileid="161" duration="220"/>
   <frame tileid="161" duration="220"/>
   <frame tileid="162" duration="220"/>
   <frame tileid="162" duration="220"/>
  </animation>
 </tile>
 <tile id="278">
  <animation>
   <frame tileid="278" duration="220"/>
   <frame tileid="279" duration="220"/>
   <frame tileid="280" duration="220"/>
   <frame tileid="281" duration="220"/>
  </animation>
 </tile>
 <tile id="282">
  <animation>
   <frame tileid="282" duration="220"/>
   <frame tileid="281" duration="220"/>
   <frame tileid="283" duration="220"/>
   <frame tileid="279" duration="220"/>
  </animation>
 </tile>
 <tile id="323">
  <animation>
   <frame tileid="323" duration="220"/>
   <frame tileid="324" duration="220"/>
   <frame tileid="325" duration="220"/>
   <frame tileid="326" duration="220"/>
  </animation>
 </tile>
 <tile id="327">
  <animation>
   <frame tileid="327" duration="220"/>
   <frame tileid="328" duration="220"/>
   <frame tileid="329" duration="220"/>
   <frame tileid="330" duration="220"/>
  </animation>
 </tile>
 <tile id="331">
  <animation>
   <frame tileid="331" duration="220"/>
   <frame tileid="332" duration="220"/>
   <frame tileid="333" duration="220"/>
   <frame tileid="334" duration="220"/>
  </animation>
 </tile>
 <tile id="338">
  <animation>
   <frame tileid="338" duration="220"/>
   <frame tileid="338" duration="220"/>
   <frame tileid="339" duration="220"/>
   <frame tileid="340" duration="220"/>
  </animation>
 </tile>
 <tile id="341">
  <animation>
   <frame tileid="341" duration="220"/>
   <frame tileid="342" duration="220"/>
   <frame tileid="343" duration="220"/>
   <frame tileid="344" duration="220"/>
  </animation>
 </tile>
 <tile id="345">
  <animation>
   <frame tileid="345" duration="220"/>
   <frame tileid="346" duration="220"/>
   <frame tileid="347" duration="220"/>
   <frame tileid="348" duration="220"/>
  </animation>
 </tile>
 <tile id="676">
  <animation>
   <frame tileid="676" duration="220"/>
   <frame tileid="677" duration="220"/>
   <frame tileid="678" duration="220"/>
   <frame tileid="679" duration="220"/>
  </animation>
 </tile>
 <tile id="690">
  <animation>
   <frame tileid="690" duration="220"/>
   <frame tileid="691" duration="220"/>
   <frame tileid="692" duration="220"/>
   <frame tileid="693" duration="220"/>
  </animation>
 </tile>
 <tile id="701">
  <animation>
   <frame tileid="701" duration="220"/>
   <frame tileid="702" duration="220"/>
   <frame tileid="701" duration="220"/>
   <frame tileid="702" duration="220"/>
  </animation>
 </tile>
 <tile id="729">
  <animation>
   <frame tileid="729" duration="220"/>
   <frame tileid="730" duration="220"/>
   <frame tileid="731" duration="220"/>
   <frame tileid="732" duration="220"/>
  </animation>
 </tile>
 <tile id="733">
  <animation>
   <frame tileid="733" duration="220"/>
   <frame tileid="734" duration="220"/>
   <frame tileid="735" duration="220"/>
   <frame tileid="736" duration="220"/>
  </animation>
 </tile>
 <tile id="737">
  <animation>
   <frame tileid="737" duration="220"/>
   <frame tileid="738" duration="220"/>
   <frame tileid="739" duration="220"/>
   <frame tileid="740" duration="220"/>
  </animation>
 </tile>
 <tile id="741">
  <animation>
   <frame tileid="741" duration="220"/>
   <frame tileid="742" duration="220"/>
   <frame tileid="743" duration="220"/>
   <frame tileid="744" duration="220"/>
  </animation>
 </tile>
 <tile id="748">
  <animation>
   <frame tileid="748" duration="220"/>
   <frame tileid="732" duration="220"/>
   <frame tileid="749" duration="220"/>
   <frame tileid="730" duration="220"/>
  </animation>
 </tile>
 <tile id="750">
  <animation>
   <frame tileid="750" duration="220"/>
   <frame tileid="751" duration="220"/>
   <frame tileid="752" duration="220"/>
   <frame tileid="750" duration="220"/>
  </animation>
 </tile>
 <tile id="753">
  <animation>
   <frame tileid="753" duration="220"/>
   <frame tileid="754" duration="220"/>
   <frame tileid="755" duration="220"/>
   <frame tileid="756" duration="220"/>
  </animation>
 </tile>
 <tile id="757">
  <animation>
   <frame tileid="757" duration="220"/>
   <frame tileid="744" duration="220"/>
   <frame tileid="758" duration="220"/>
   <frame tileid="742" duration="220"/>
  </animation>
 </tile>
 <tile id="1029">
  <animation>
   <frame tileid="1029" duration="220"/>
   <frame tileid="1030" duration="220"/>
   <frame tileid="1031" duration="220"/>
   <frame tileid="1032" duration="220"/>
  </animation>
 </tile>
</tileset>
