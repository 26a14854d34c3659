<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="1184" columns="32">
 <image source="tiles.png" width="512" height="592"/>
 <tile id="161">
  <animation>
   <frame tileid="161" duration="220"/>
   <frame tileid="161" duration="220"/>
   <frame tileid="162" duration="220"/>
   <frame tileid="162" duration="220"/>
  </animation>
 </tile>
 <tile id="292">
  <animation>
   <frame tileid="292" duration="220"/>
   <frame tileid="293" duration="220"/>
   <frame tileid="294" duration="220"/>
   <frame tileid="295" duration="220"/>
  </animation>
 </tile>
 <tile id="296">
  <animation>
   <frame tileid="296" duration="220"/>
   <frame tileid="295" duration="220"/>
   <frame tileid="297" duration="220"/>
   <frame tileid="293" duration="220"/>
  </animation>
 </tile>
 <tile id="354">
  <animation>
   <frame tileid="354" duration="220"/>
   <frame tileid="355" duration="220"/>
   <frame tileid="356" duration="220"/>
   <frame tileid="357" duration="220"/>
  </animation>
 </tile>
 <tile id="358">
  <animation>
   <frame tileid="358" duration="220"/>
   <frame tileid="359" duration="220"/>
   <frame tileid="360" duration="220"/>
   <frame tileid="361" duration="220"/>
  </animation>
 </tile>
 <tile id="362">
  <animation>
   <frame tileid="362" duration="220"/>
   <frame tileid="363" duration="220"/>
   <frame tileid="364" duration="220"/>
   <frame tileid="365" duration="220"/>
  </animation>
 </tile>
 <tile id="371">
  <animation>
   <frame tileid="371" duration="220"/>
   <frame tileid="371" duration="220"/>
   <frame tileid="372" duration="220"/>
   <frame tileid="373" duration="220"/>
  </animation>
 </tile>
 <tile id="374">
  <animation>
   <frame tileid="374" duration="220"/>
   <frame tileid="375" duration="220"/>
   <frame tileid="376" duration="220"/>
   <frame tileid="377" duration="220"/>
  </animation>
 </tile>
 <tile id="378">
  <animation>
   <frame tileid="378" duration="220"/>
   <frame tileid="379" duration="220"/>
   <frame tileid="380" duration="220"/>
   <frame tileid="381" duration="220"/>
  </animation>
 </tile>
 <tile id="745">
  <animation>
   <frame tileid="745" duration="220"/>
   <frame tileid="746" duration="220"/>
   <frame tileid="747" duration="220"/>
   <frame tileid="748" duration="220"/>
  </animation>
 </tile>
 <tile id="759">
  <animation>
   <frame tileid="759" duration="220"/>
   <frame tileid="760" duration="220"/>
   <frame tileid="761" duration="220"/>
   <frame tileid="762" duration="220"/>
  </animation>
 </tile>
 <tile id="770">
  <animation>
   <frame tileid="770" duration="220"/>
   <frame tileid="771" duration="220"/>
   <frame tileid="770" duration="220"/>
   <frame tileid="771" duration="220"/>
  </animation>
 </tile>
 <tile id="798">
  <animation>
   <frame tileid="798" duration="220"/>
   <frame tileid="799" duration="220"/>
   <frame tileid="800" duration="220"/>
   <frame tileid="801" duration="220"/>
  </animation>
 </tile>
 <tile id="802">
  <animation>
   <frame tileid="802" duration="220"/>
   <frame tileid="803" duration="220"/>
   <frame tileid="804" duration="220"/>
   <frame tileid="805" duration="220"/>
  </animation>
 </tile>
 <tile id="806">
  <animation>
   <frame tileid="806" duration="220"/>
   <frame tileid="807" duration="220"/>
   <frame tileid="808" duration="220"/>
   <frame tileid="809" duration="220"/>
  </animation>
 </tile>
 <tile id="810">
  <animation>
   <frame tileid="810" duration="220"/>
   <frame tileid="811" duration="220"/>
   <frame tileid="812" duration="220"/>
   <frame tileid="813" duration="220"/>
  </animation>
 </tile>
 <tile id="817">
  <animation>
   <frame tileid="817" duration="220"/>
   <frame tileid="801" duration="220"/>
   <frame tileid="818" duration="220"/>
   <frame tileid="799" duration="220"/>
  </animation>
 </tile>
 <tile id="819">
  <animation>
   <frame tileid="819" duration="220"/>
   <frame tileid="820" duration="220"/>
   <frame tileid="821" duration="220"/>
   <frame tileid="819" duration="220"/>
  </animation>
 </tile>
 <tile id="822">
  <animation>
   <frame tileid="822" duration="220"/>
   <frame tileid="823" duration="220"/>
   <frame tileid="824" duration="220"/>
   <frame tileid="825" duration="220"/>
  </animation>
 </tile>
 <tile id="826">
  <animation>
   <frame tileid="826" duration="220"/>
   <frame tileid="813" duration="220"/>
   <frame tileid="827" duration="220"/>
   <frame tileid="811" duration="220"/>
  </animation>
 </tile>
 <tile id="1087">
  <animation>
   <frame tileid="1087" duration="220"/>
   <frame tileid="1088" duration="220"/>
   <frame tileid="1089" duration="220"/>
   <frame tileid="1090" duration="220"/>
  </animation>
 </tile>
</tileset>
