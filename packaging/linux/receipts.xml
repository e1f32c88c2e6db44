<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-receipt">
    <comment>Receipts check</comment>
    <sub-class-of type="application/zip"/>
    <icon name="receipts"/>
    <glob pattern="*.receipt"/>
  </mime-type>
</mime-info>
