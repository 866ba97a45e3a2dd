<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gmdesk">
    <comment>gmdesk campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="gmdesk"/>
    <glob pattern="*.gmdesk"/>
  </mime-type>
</mime-info>
