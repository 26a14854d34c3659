<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ramps" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="../ramps.16x16.png" width="128" height="16"/>
 <tile id="2"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="3"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="4"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup></tile>
</tileset>
