<events><event name="A&amp;B"><nominal>1</nominal><active>1</active><children><child type="Wreck"/></children></event></events>
