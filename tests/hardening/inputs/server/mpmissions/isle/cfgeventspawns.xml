<eventposdef><event name="A&amp;B"><pos x="80" z="90"/><pos x="20" z="70"/></event></eventposdef>
