<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="64" tileheight="64" tilecount="20" columns="5">
 <image source="ground.png" width="320" height="256"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="flowers"/>
 <tile id="2" type="path"/>
 <tile id="3" type="floor"/>
 <tile id="4" type="water"/>
 <tile id="5" type="bridge"/>
 <tile id="6" type="wall"/>
 <tile id="7" type="tree"/>
 <tile id="8" type="tree"/>
 <tile id="9" type="tree"/>
 <tile id="10" type="rock"/>
 <tile id="11" type="rock"/>
</tileset>
