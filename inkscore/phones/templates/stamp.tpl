<input type="hidden" name="stamp" value="{{stamp}}"><input type="hidden" name="ticket" value="{{snapshot.run}}.{{snapshot.version}}">
