<map><group name="Wreck" pos="5 0 6" rpy="0 0 45"/></map>
